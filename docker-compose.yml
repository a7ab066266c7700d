# A proxy, two nodes and Valkey. docs/hosting.md explains it.
#   docker compose up -d                                   http://localhost
#   KABAL_DOMAIN=kabal.example.org docker compose up -d    https, with a certificate
name: kabal

# Each player's connection is an open file.
x-open-files: &open-files
  nofile: { soft: 65536, hard: 65536 }

x-node: &node
  build: .
  init: true
  ulimits: *open-files
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  volumes:
    - backups:/home/kabal
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - { path: .env, required: false }
  environment:
    KABAL_REDIS_URL: redis://valkey:6379
    KABAL_TRUSTED_PROXIES: 172.29.52.0/24,fd6b:6162:616c::/64
    KABAL_LOG_FORMAT: json
    KABAL_PUBLIC_URL: ${KABAL_PUBLIC_URL:-${KABAL_DOMAIN:+https://${KABAL_DOMAIN}}}
    # Empty leaves the server as it was.
    KABAL_PRIVATE: ${KABAL_PRIVATE:-}
    TZ: ${TZ:-}
  networks: [front, back]
  depends_on:
    valkey: { condition: service_healthy }

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    ulimits: *open-files
    environment:
      KABAL_SITE: ${KABAL_DOMAIN:-:80}
      KABAL_NODES: node1:8080 node2:8080
      NO_PROXY: node1,node2
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s

  node1: *node
  node2: *node

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --save, ""]
    volumes:
      - data:/data
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 2m

networks:
  # The nodes publish no port, so all that reaches them from here has come through the proxy.
  front:
    # Without it, Docker relays IPv6 players, and they all arrive from its own address.
    enable_ipv6: true
    ipam:
      config: [{ subnet: 172.29.52.0/24 }, { subnet: "fd6b:6162:616c::/64" }]
  back:
    internal: true

volumes:
  data:
  backups:
  certificates:
