# Reads the orders that changed since the last run into a staging table, and from there into a
# warehouse table: both or neither.
connections:
  shop: {url: "jdbc:sqlite:shop.db"}
  warehouse: {url: "jdbc:sqlite:warehouse.db"}
feeds:
  orders:
    source: {connection: shop, table: orders, watermark: updated_at, overlap: 15m}
    key: [id]
    target:
      connection: warehouse
      table: orders_stage
      mode: replace
      before_sql: >
        CREATE TABLE IF NOT EXISTS order_facts
          (id INTEGER, status TEXT, total REAL, run INTEGER, loaded_up_to TEXT)
      after_sql: >
        INSERT INTO order_facts SELECT id, status, total, :run, :watermark FROM orders_stage
