# Three nightly exports of a small catalog go into the table "products" of deltaload.db.
feeds:
  products:
    source: {folder: inbox, match: "products_{yyyyMMdd}.csv"}
    key: [sku]
    target: {table: products}
