-- Stamped before Monday's last order, but committed after Monday's run.
INSERT INTO orders VALUES (4, 'paid', 80, '2026-06-01 17:55:00');
UPDATE orders SET status = 'paid', updated_at = '2026-06-02 08:30:00' WHERE id = 2;
