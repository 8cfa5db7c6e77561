x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    SLUGFEST_REDIS: redis://redis:6379
    SLUGFEST_PUBLIC_URL: ${SLUGFEST_PUBLIC_URL:-http://127.0.0.1:8765}
    # Left empty, the first node makes a key and keeps it in the volume that both share.
    SLUGFEST_HOST_KEY: ${SLUGFEST_HOST_KEY:-}
    SLUGFEST_WORKERS: ${SLUGFEST_WORKERS:-1}
  volumes:
    - slugfest-data:/data

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - slugfest
      - slugfest-2
    ports:
      - 127.0.0.1:8765:8765
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - proxy-data:/data

  slugfest:
    <<: *node
    depends_on:
      redis:
        condition: service_healthy

  slugfest-2:
    <<: *node
    depends_on:
      slugfest:
        condition: service_healthy

  redis:
    image: redis:8
    restart: unless-stopped
    # Every entry is on disk before it is acknowledged, and none is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    volumes:
      - redis-data:/data

volumes:
  proxy-data:
  slugfest-data:
  redis-data:
