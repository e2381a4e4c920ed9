# docker build -t baize .
# docker run -d -p 3000:3000 -v baize:/data --stop-timeout 30 baize

FROM --platform=$BUILDPLATFORM node:26 AS web
WORKDIR /src
COPY web/package.json web/package-lock.json web/
RUN cd web && npm ci
COPY Makefile ./
COPY web web
# Copying may have made the lock file look newer than what was installed from it.
RUN touch web/node_modules/.package-lock.json && make web model

FROM --platform=$BUILDPLATFORM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=web /src/web web
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags="-s -w" -o /out/baize ./cmd/baize \
 && go run ./deploy/release -notices /out/baize > /out/THIRD-PARTY-NOTICES.txt \
 && mkdir /out/data

# It has the root certificates that mail and ACME need, and no shell.
FROM gcr.io/distroless/static:nonroot
COPY --from=build /out/baize /usr/local/bin/
COPY --from=build /src/LICENSE /out/THIRD-PARTY-NOTICES.txt /usr/share/doc/baize/
COPY --from=build --chown=65532:65532 /out/data /data
ENV BAIZE_ADDR=:3000 BAIZE_DATA=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["baize"]
CMD ["serve"]
