# Three nodes behind a load balancer, with PostgreSQL and NATS. See docs/cluster.md.
#
#   cd deploy/compose
#   (umask 077; printf 'POSTGRES_PASSWORD=%s\nNATS_PASSWORD=n%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env)
#   docker compose up --build --detach
#
# The passwords go into URLs, so keep to letters and digits. NATS's must begin with a letter.

name: baize

x-node: &node
  build: ../..
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    BAIZE_DATABASE: postgres://baize:${POSTGRES_PASSWORD:?set it in .env}@postgres/baize?sslmode=disable
    BAIZE_NATS: nats://baize:${NATS_PASSWORD:?set it in .env}@nats
    BAIZE_BEHIND_PROXY: "true"
    BAIZE_DRAIN: 3s # the balancer notices within two checks, a second apart
  networks: [front, back]
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_started}

services:
  balancer:
    image: haproxy:lts
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    environment: {LISTEN: ":3000", NODE1: "node1:3000", NODE2: "node2:3000", NODE3: "node3:3000"}
    networks: [front]
    depends_on: [node1, node2, node3]

  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: postgres:18
    restart: unless-stopped
    stop_grace_period: 1m
    shm_size: 256mb
    environment:
      POSTGRES_USER: baize
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    networks: [back]
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=baize]
      interval: 2s
      retries: 60

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--config, /etc/nats.conf]
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:?set it in .env}
    volumes: ["./nats.conf:/etc/nats.conf:ro"]
    networks: [back]

networks:
  front:
  back: {internal: true}

volumes:
  postgres:
