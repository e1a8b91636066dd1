# A partner puts an encrypted, signed export on its SFTP server every night.
# This loads each one into the table products, and moves it to the partner's archive folder.
connections:
  partner:
    url: "${PARTNER_URL}"                    # as in sftp://etl@files.example.com
    password: "${PARTNER_PASSWORD}"          # or private_key: id_ed25519
    fingerprint: "${PARTNER_FINGERPRINT}"    # or known_hosts: known_hosts

feeds:
  products:
    source:
      connection: partner
      folder: outbound
      match: "products_{yyyyMMdd}.csv.pgp"
      trigger: "{name}.done"
      archive: archive
      decrypt: {key: secret.asc, passphrase: "${PGP_PASSPHRASE}", signed_by: partner.asc}
    key: [sku]
    target: {table: products}
