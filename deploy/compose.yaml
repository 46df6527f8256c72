# The bot and a standby on PostgreSQL. From the project's folder, with DISCORD_TOKEN and a
# POSTGRES_PASSWORD of letters and digits in .env:
#   docker compose --env-file .env --file deploy/compose.yaml up --detach --build
name: dominoes

services:
  bot:
    build: ..
    restart: unless-stopped
    env_file: ../.env
    environment:
      DOMINOES_DATABASE_URL: postgresql://dominoes:${POSTGRES_PASSWORD:?}@database/dominoes
    volumes:
      - backups:/data
    deploy:
      replicas: 2
    depends_on:
      - database

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dominoes
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - data:/var/lib/postgresql/data

volumes:
  backups:
  data:
