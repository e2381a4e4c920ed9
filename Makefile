# Needs Go and Node. Each target does its own set-up.

# For every target, so that the binary, the tests and the tools share what is compiled.
export CGO_ENABLED := 0

# The headless shell runs the tests in a third less time.
CHROMIUM ?= $(shell command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome)
TOOL := go tool -modfile=tools/go.mod
# With EVENTS=folder, each target leaves a record of its Go tests there. Many of them mostly
# wait, so more run at once than there are cores.
GO_TEST = $(TOOL) gotestsum $(if $(EVENTS),--jsonfile "$(EVENTS)/$@.json") -- -parallel 6
NPM := web/node_modules/.package-lock.json

# The camera games need only these 20 MB of two packages that hold 67.
MODEL := $(addprefix pose/pose, .js _web.binarypb _landmark_lite.tflite _solution_packed_assets.data \
		_solution_packed_assets_loader.js _solution_simd_wasm_bin.js _solution_simd_wasm_bin.wasm) \
	$(addprefix face_detection/face_detection, .js _full.binarypb _full_range_sparse.tflite _short.binarypb \
		_short_range.tflite _solution_simd_wasm_bin.js _solution_simd_wasm_bin.wasm)

# The packages whose tests can take either database.
ON_POSTGRES := $(addprefix ./internal/,account career catalog match motion ranking server world)
# Of those tests, some are not run again on PostgreSQL. These files' are about rules, views or the wire,
# or start a cluster in any case, and the rest that are named repeat long games.
NOT_ABOUT_SQL = $(patsubst %,internal/server/%_test.go,bundled deck editing http print resource secret simulator socket \
	test_table twin_games twin_lossy twin_offline vet) $(wildcard internal/server/*cluster*_test.go)
ONCE_ONLY = $(shell sed -n 's/^func \(Test[A-Za-z0-9_]*\).*/^\1$$|/p' $(NOT_ABOUT_SQL) | tr -d '\n')TestHearts|TestWarByPolling|BundledGame|AnyGame|AnyOpenGame|RandomCampaigns

TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: build run cluster test-cluster release bench web model types profile test test-go test-postgres test-web e2e lint format

build: web model ## Build bin/baize with the web app and the pose model in it
	go build -o bin/baize ./cmd/baize

run: build ## Serve; ARGS="--addr 0.0.0.0:3000" passes flags
	bin/baize serve $(ARGS)

cluster: build ## Serve from three nodes, with PostgreSQL and NATS; ARGS="-port 4001" passes flags
	go run ./deploy/cluster $(ARGS)

release: web model ## Write archives and checksums to bin/release; TARGETS=linux/amd64 picks some
	rm -rf bin/release
	go run ./deploy/release -out bin/release $(TARGETS)

bench: build ## Measure the server; PEERS=folder runs its peers beside it, and ARGS passes flags and rows
	go run ./bench $(if $(PEERS),-peers "$(PEERS)") $(ARGS)

web: $(NPM) ## Rebuild web/dist
	cd web && npx vite build --logLevel warn

model: $(NPM) ## Copy the pose model to where the next build embeds it from
	@install -m 644 $(addprefix web/node_modules/@mediapipe/,$(MODEL)) web/model

types: tools/node_modules/.package-lock.json ## Regenerate the web app's API types from the handlers
	mkdir -p bin
	go run ./cmd/baize openapi > bin/openapi.json
	cd tools && npx openapi-typescript ../bin/openapi.json --output ../web/client/src/schema.d.ts

# It is committed, and so names no folder of the machine that records it.
profile: ## Record the profile that guides the compiler; worth doing after the engine or a move's path changes
	rm -rf bin/profiles
	go build -trimpath -pgo=off -o bin/profiled ./cmd/baize
	go run ./bench -baize bin/profiled -rounds 1 -profiles bin/profiles ws-moves http-moves games
	go test ./playtest -trimpath -run '^$$' -bench RandomPlay -skip RandomPlay/war -cpu 1 -benchtime 2s -o bin/playtest.test -cpuprofile bin/profiles/playtest.pprof
	go tool pprof -proto -output cmd/baize/default.pgo bin/playtest.test bin/profiles/*.pprof

test: test-go test-postgres test-web e2e ## Run every test

# gotestsum lists skipped tests with their reasons, which go test does not. The linter runs vet.
test-go: web model
	$(GO_TEST) -vet=off ./...

test-postgres: web model ## Run the store's and the API's tests again on PostgreSQL, with every write's work done twice
	@BAIZE_TEST_DATABASE=postgres $(GO_TEST) -vet=off -skip '$(ONCE_ONLY)' $(ON_POSTGRES)

test-web: build
	cd web && npx vitest run

test-cluster: ## Play on three nodes while they, PostgreSQL and NATS are killed, frozen and restarted
	go test ./deploy/cluster -count 1 -v -full

e2e: build ## Run the browser tests; GREP=word picks those with it in their title
ifneq ($(CHROMIUM),)
	cd web && CHROMIUM="$(CHROMIUM)" npx playwright test $(if $(GREP),--grep "$(GREP)")
else
	@echo "Skipping the browser tests: install Chromium, or set CHROMIUM to its path."
	@test -z "$(CI)"
endif

lint: $(NPM) ## Check style and types
	$(TOOL) golangci-lint run
	cd web && npx biome ci --error-on-warnings && npx tsc && npx tsc -p client/tsconfig.build.json --noEmit

format: $(NPM) ## Format all code
	$(TOOL) golangci-lint fmt
	cd web && npx biome check --write

%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	cd $* && npm ci
