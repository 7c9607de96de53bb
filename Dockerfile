FROM python:3.11-slim-trixie AS base
ENV PATH=/opt/spider/bin:$PATH PYTHONUNBUFFERED=1

FROM base AS build
WORKDIR /source
COPY requirements/base.txt requirements/
RUN python -m venv /opt/spider \
    && /opt/spider/bin/pip install --no-cache-dir --no-deps --require-hashes -r requirements/base.txt
COPY . .
RUN /opt/spider/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM base
# For `spider backup` and `spider restore`. Keep it at the server's version in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home --home-dir /data spider \
    && install -d -o spider -g spider -m 700 /data /cache
COPY --from=build /opt/spider /opt/spider
ENV SPIDER_DATA_DIR=/data NUMBA_CACHE_DIR=/cache
USER 10001
EXPOSE 8000
CMD ["spider", "serve", "--host", "0.0.0.0", "--port", "8000"]
