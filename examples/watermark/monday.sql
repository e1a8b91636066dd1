CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, total REAL, updated_at TIMESTAMP);
CREATE INDEX orders_updated ON orders (updated_at);
INSERT INTO orders VALUES
  (1, 'paid', 49.9, '2026-06-01 09:12:00'),
  (2, 'open', 120, '2026-06-01 17:50:00'),
  (3, 'open', 15.5, '2026-06-01 17:58:00');
