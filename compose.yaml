# Two web servers, two workers, PostgreSQL and Valkey. See docs/operating.md.
#   POSTGRES_PASSWORD=$(openssl rand -hex 24) docker compose up --build

x-subgrader: &subgrader
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 45s

services:
  web:
    <<: *subgrader
    deploy: {replicas: 2}
    ports: ["127.0.0.1:8000-8001:8000"]
    environment:
      SUBGRADER_DATABASE_URL: postgresql://subgrader:${POSTGRES_PASSWORD:?choose a password}@database/subgrader
      SUBGRADER_BROKER_URL: redis://broker:6379/0
      SUBGRADER_PUBLIC_URL: ${SUBGRADER_PUBLIC_URL:-}
      SUBGRADER_TRUSTED_PROXIES: ${SUBGRADER_TRUSTED_PROXIES:-gateway}
      SUBGRADER_LOG_FORMAT: json
    networks: [default, storage, tasks]
    depends_on:
      database: {condition: service_healthy}
      broker: {condition: service_started}

  worker:
    <<: *subgrader
    command: [subgrader, worker]
    deploy: {replicas: 2}
    healthcheck: {disable: true}
    environment:
      SUBGRADER_BROKER_URL: redis://broker:6379/0
      SUBGRADER_LOG_FORMAT: json
    networks: [tasks]
    depends_on: [broker]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: subgrader
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [storage]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, subgrader]
      interval: 3s
      retries: 20

  # It holds nothing that cannot be sent again, so it keeps nothing on disk.
  broker:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]
    networks: [tasks]

networks:
  storage: {internal: true}
  tasks: {internal: true}

volumes:
  database:
