# The argument that every tool which needs an approval is given. It never reaches the tool.
type: string
description: One sentence for the operator who must approve this call, in the members' language. Say why it is needed.
