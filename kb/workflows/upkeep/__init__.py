"""Looking after a knowledge base: status, forgetting, backups and export."""
