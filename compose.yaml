# A process for each bot, and Valkey. docs/deployment.md has the steps.
name: passto

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-bot: &bot
  <<: *hardened
  build: .
  init: true
  # The owner of config/.env, which nobody else can read.
  user: ${PASSTO_USER:?Set it in .env, as docs/deployment.md shows}
  environment:
    REDIS_URL: redis://:${REDIS_PASSWORD}@valkey:6379/0
  # The whole folder, since a mounted file does not follow an editor's save.
  volumes: ["./config:/srv/passto/config:ro"]
  tmpfs: [/tmp]
  depends_on: [valkey]

services:
  valkey:
    <<: *hardened
    image: valkey/valkey:8.1-alpine
    user: valkey
    command:
      - valkey-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?Set it in .env, as docs/deployment.md shows}
    volumes: ["data:/data"]

  router:
    <<: *bot
    command: [router]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          router = HTTPConnection("127.0.0.1", 8480)
          router.request("GET", "/healthz")
          raise SystemExit(router.getresponse().status != 200)
      timeout: 5s
      start_period: 1m

  brain:
    <<: *bot
    command: [worker, brain]

  builder:
    <<: *bot
    command: [worker, builder]

volumes:
  data:
