package io.logloom.benchmarks.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.ResultTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB on the sealed files, with its cache of footers on. */
final class DuckDb implements AutoCloseable {
  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
  private final String files;

  DuckDb(Path store) throws SQLException {
    files = "read_parquet('" + store.resolve("day=*/namespace=benchmark/*.parquet") + "')";
    try (Statement statement = connection.createStatement()) {
      statement.execute("set parquet_metadata_cache = true");
    }
  }

  /** A query of the table {@code logs}, whose first column adds up to this. */
  ResultTable.Trial sum(String query, long expected) {
    return Requests.timed(
        () -> {
          long sum = 0;
          try (Statement statement = connection.createStatement();
              ResultSet rows =
                  statement.executeQuery(query.replace("from logs", "from " + files))) {
            while (rows.next()) {
              sum += rows.getLong(1);
            }
          }
          assertThat(sum).as(query).isEqualTo(expected);
        });
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
