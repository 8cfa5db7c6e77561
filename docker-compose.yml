services:
  slugfest:
    build: .
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy
    environment:
      SLUGFEST_REDIS: redis://redis:6379
      SLUGFEST_PUBLIC_URL: ${SLUGFEST_PUBLIC_URL:-http://127.0.0.1:8765}
      # Left empty, the server makes a key and keeps it in its volume.
      SLUGFEST_HOST_KEY: ${SLUGFEST_HOST_KEY:-}
    ports:
      - 127.0.0.1:8765:8765
    volumes:
      - slugfest-data:/data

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
  slugfest-data:
  redis-data:
