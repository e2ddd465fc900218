FROM python:3.11-slim-trixie AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/passto && /opt/passto/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN /opt/passto/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-trixie
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap git valkey-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --home-dir /srv/passto passto \
    && install --directory --owner passto /srv/passto/data
COPY --from=build /opt/passto /opt/passto
ENV PATH=/opt/passto/bin:$PATH XDG_CACHE_HOME=/tmp/cache
USER 1000
# Mount the folder with passto.yaml and .env at /srv/passto/config.
WORKDIR /srv/passto
ENTRYPOINT ["passto"]
CMD ["up"]
