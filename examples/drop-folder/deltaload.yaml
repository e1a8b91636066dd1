# Full exports arrive in "inbox". The importer finds only what changed in "import".
# There is no key, so a changed line is one added record and one deleted record.
# A run moves the files: try it on a copy of this folder.
feeds:
  admissions:
    source:
      folder: inbox
      match: "{series}_{yyyyMMdd}_{HHmmss}.csv"
      processed: processed
      archive: archive
    target: {folder: import}
