# Patterns as in .gitignore.

# A change to one of these is pointed out on the card: a forge may run it as soon as it is pushed.
ci:
  - /.github/workflows/
  - /.github/actions/
  - /.gitea/workflows/
  - /.gitea/actions/
  - /.forgejo/
  - /.gitlab-ci.yml
  - /.gitlab/
  - /.circleci/
  - /.buildkite/
  - /.woodpecker*
  - /.drone.*
  - /.travis.yml
  - /.cirrus.yml
  - /.ci/
  - /ci/
  - action.y*ml
  - appveyor.yml
  - azure-pipelines*.y*ml
  - bitbucket-pipelines.yml
  - Jenkinsfile*

# Where one of these changes on the base branch, `setup` runs again.
dependencies:
  - "*.lock"
  - "*.lockb"
  - "*-lock.*"
  - "*.lockfile"
  - "*requirements*.txt"
  - "*requirements*.in"
  - "**/requirements/*.txt"
  - constraints*.txt
  - pyproject.toml
  - pylock*.toml
  - setup.py
  - setup.cfg
  - Pipfile
  - environment.y*ml
  - package.json
  - npm-shrinkwrap.json
  - go.mod
  - go.sum
  - Cargo.toml
  - Gemfile
  - "*.gemspec"
  - composer.json
  - mix.exs
  - pom.xml
  - "*.gradle"
  - "*.gradle.kts"
  - "*.csproj"
  - /Makefile
