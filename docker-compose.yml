# docs/operators/install.md explains this file. Its settings come from .env, beside it.
x-spider: &spider
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SPIDER_SECRET_KEY: ${SPIDER_SECRET_KEY:?see docs/operators/install.md}
    DATABASE_URL: postgres://spider:${POSTGRES_PASSWORD:?see docs/operators/install.md}@postgres:5432/spider
    REDIS_URL: redis://redis:6379
    # Empty means Spider's own default.
    SPIDER_PUBLIC_URL: ${SPIDER_PUBLIC_URL:-}
    SPIDER_TRUSTED_PROXIES: ${SPIDER_TRUSTED_PROXIES:-}
    SPIDER_SITE_NAME: ${SPIDER_SITE_NAME:-}
    SPIDER_CONTACT: ${SPIDER_CONTACT:-}
    SPIDER_TIME_ZONE: ${SPIDER_TIME_ZONE:-}
    SPIDER_PRIVATE: ${SPIDER_PRIVATE:-}
    SPIDER_SIGNUP: ${SPIDER_SIGNUP:-}
    SPIDER_EMAIL_VERIFICATION: ${SPIDER_EMAIL_VERIFICATION:-}
    SPIDER_EMAIL_FROM: ${SPIDER_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SPIDER_FAIR_PLAY: ${SPIDER_FAIR_PLAY:-}
    SPIDER_RATE_LIMITS: ${SPIDER_RATE_LIMITS:-}
    SPIDER_METRICS_TOKEN: ${SPIDER_METRICS_TOKEN:-}
    SPIDER_LOG_FORMAT: ${SPIDER_LOG_FORMAT:-}
    SPIDER_ACCESS_LOG: ${SPIDER_ACCESS_LOG:-}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *spider
    command:
      [spider, serve, --host, 0.0.0.0, --port, "8000", --no-worker, --processes, "${WEB_PROCESSES:-2}"]
    # Docker's published ports bypass the host's firewall, so only the proxy may reach this one.
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    volumes: ["data:/data"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          from http.client import HTTPConnection;
          web = HTTPConnection('127.0.0.1', 8000);
          web.request('GET', '/healthz');
          raise SystemExit(web.getresponse().status != 200)
      interval: 10s
      timeout: 5s
      start_period: 3m

  worker:
    <<: *spider
    command: [spider, worker]
    # The compiled solver. /data is not shared, so that each worker has its own sign of life.
    volumes: ["solver:/cache"]
    healthcheck:
      test: [CMD-SHELL, 'find "$$SPIDER_DATA_DIR/worker-alive" -mmin -2 | grep -q .']
      interval: 10s
      timeout: 5s
      start_period: 3m

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/operators/install.md}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, because the server that sets up a new volume answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, spider]
      interval: 5s
      timeout: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    user: redis
    # It holds nothing that must outlive it.
    command: [redis-server, --port, "6379", --save, ""]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s
      timeout: 5s

volumes:
  data:
  solver:
  postgres:
