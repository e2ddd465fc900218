# LaTeX commands that begin as JSON's \n or \t does. Those that begin with any other letter need no list.
anywhere: [nabla, neq, notin, textbf, textit, textrm, texttt, tfrac, therefore, theta, tilde, times, triangle]
# These could also be a new line or a tab before a short word.
in_math: [ne, nearrow, neg, newline, nexists, ngeq, ni, nleq, nmid, not, nu, tag, tan, tanh, tau, text, to, top]
