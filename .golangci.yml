version: "2"

run:
  build-tags: [suites]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - intrange
    - nilnesserr
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # Imports point one way: command, transport, feature, then engine or store. Tests may look the other way.
    depguard:
      rules:
        features:
          files:
            - "${config-path}/internal/**"
            - "!$test"
            - "!${config-path}/internal/*/*test/**"
            - "!${config-path}/internal/{api,hub,https,monitor,server}/**"
          deny:
            - { pkg: net/http, desc: a feature knows nothing of HTTP }
            - { pkg: github.com/danielgtaylor/huma, desc: a feature knows nothing of HTTP }
            - { pkg: github.com/coder/websocket, desc: a feature knows nothing of sockets }
            - { pkg: github.com/gobwas/ws, desc: a feature knows nothing of sockets }
            - { pkg: github.com/baize-games/baize/internal/hub, desc: a feature knows nothing of sockets }
            - { pkg: github.com/baize-games/baize/internal/api, desc: transport imports features }
            - { pkg: github.com/baize-games/baize/internal/server, desc: the server imports features }
        plumbing:
          files:
            - "${config-path}/internal/{cluster,direct,heap,https,hub,jsonhint,limit,logs,mail,monitor,password,pool,ranking,rating,refusal,search,store}/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/baize-games/baize/internal/cluster
            - github.com/baize-games/baize/internal/direct
            - github.com/baize-games/baize/internal/pool
            - github.com/baize-games/baize/internal/refusal
            - github.com/baize-games/baize/internal/store
          deny:
            - { pkg: github.com/baize-games/baize, desc: plumbing knows no feature and no game }
        libraries:
          files:
            - "${config-path}/{bot,effects,games,playtest,rules,scenario}/**"
            - "!$test"
            - "!${config-path}/effects/internal/starter/*.go"
          list-mode: lax
          allow:
            - github.com/baize-games/baize/internal/jsonhint
          deny:
            - { pkg: github.com/baize-games/baize/internal, desc: an importable package needs no server }
            - { pkg: net/http, desc: an importable package needs no server }
            - { pkg: database/sql, desc: an importable package needs no server }
        engine:
          files: ["${config-path}/engine/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/baize-games/baize/rules$
            - github.com/baize-games/baize/rules/bytecode
          deny:
            - { pkg: github.com/baize-games/baize, desc: the engine knows only designs and bytecode }
            - { pkg: os, desc: the engine does no I/O }
            - { pkg: net, desc: the engine does no I/O }
            - { pkg: time, desc: the engine has no clock }
            - { pkg: crypto/rand, desc: randomness is handed to the engine }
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
