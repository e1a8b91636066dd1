package dev.deltaload.feed.table;

import java.nio.file.Path;
import java.sql.SQLException;

class H2Test extends DatabaseTests {
  @Override
  Warehouse open(Path folder) throws SQLException {
    return Warehouse.h2(folder);
  }
}
