feeds:
  ledger:
    source: {folder: inbox, match: "gl_{series}_{yyyyMMdd}.csv", min_age: 0s}
    key: [Account, Entity, Product]
    columns:
      Account: {map: accounts.csv}
      Entity: {map: {"E*": "F*"}}
      Product: {default: P_000}
      Amount: {type: decimal, locale: en}
    sum: [Amount]
    guard: {max_rejects: 1}
    target: {table: balances, series_column: Period}
