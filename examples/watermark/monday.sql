CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, total REAL, updated_at TIMESTAMP);
CREATE INDEX orders_updated ON orders (updated_at);
INSERT INTO orders VALUES
  (1, 'paid', 49.9, '2025-06-02 09:12:00'),
  (2, 'open', 120, '2025-06-02 17:50:00'),
  (3, 'open', 15.5, '2025-06-02 17:58:00');
