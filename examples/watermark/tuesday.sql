-- Stamped before Monday's last order, but committed after Monday's run.
INSERT INTO orders VALUES (4, 'paid', 80, '2025-06-02 17:55:00');
UPDATE orders SET status = 'paid', updated_at = '2025-06-03 08:30:00' WHERE id = 2;
