package dev.deltaload.bench.suite;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The process that is timed for DuckDB: it runs each argument as an SQL statement. */
public final class DuckDbMain {
  static final String IN_MEMORY = "jdbc:duckdb:";

  private DuckDbMain() {}

  public static void main(String[] statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(IN_MEMORY);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
