version: "2"

run:
  build-tags: [suites]

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - intrange
    - nilnesserr
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets:
      - std-error-handling # Close, Flush and printing
    rules:
      - path: _test\.go
        linters: [usestdlibvars]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
