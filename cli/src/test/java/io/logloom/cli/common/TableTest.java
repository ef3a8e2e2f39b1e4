package io.logloom.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class TableTest {
  @Test
  void aCellCannotPassForAnotherRow() {
    Table table = new Table("NAME", "STATE");
    table.add("a\r\nb", "FAILED");

    assertThat(table.toString().lines()).containsExactly("NAME  STATE", "a\\nb  FAILED");
  }
}
