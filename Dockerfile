# scripts/check-image gives a Debian of its own making, so that it needs no registry.
ARG BASE=debian:trixie-slim

FROM $BASE AS base
# The client is for backups. Keep it at the server's version in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates postgresql-client-17 python3 \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /source
COPY requirements/base.txt requirements/
RUN python3 -m venv /opt/spider \
    && /opt/spider/bin/pip install --no-cache-dir --no-deps --require-hashes -r requirements/base.txt
COPY . .
RUN /opt/spider/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM base
# /cache is for workers that share what they compile. A new volume takes its folder's owner.
RUN useradd --uid 10001 --no-create-home --home-dir /data spider \
    && install -d -o spider -g spider -m 700 /data /cache
COPY --from=build /opt/spider /opt/spider
ENV PATH=/opt/spider/bin:/usr/local/bin:/usr/bin:/bin \
    LANG=C.UTF-8 \
    PYTHONUNBUFFERED=1 \
    SPIDER_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/compiled
USER 10001
VOLUME /data
EXPOSE 8000
# Not urllib, which would follow a proxy named in the environment.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["python", "-c", \
    "from http.client import HTTPConnection; web = HTTPConnection('127.0.0.1', 8000); web.request('GET', '/healthz'); raise SystemExit(web.getresponse().status != 200)"]
CMD ["spider", "serve", "--host", "0.0.0.0", "--port", "8000"]
