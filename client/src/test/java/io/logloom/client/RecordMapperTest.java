package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.client.api.SearchApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public final class RecordMapperTest {
  public record Part(String name, @Nullable Integer size) {}

  public record Whole(
      long count,
      double share,
      boolean ok,
      @Nullable DayOfWeek day,
      List<Part> parts,
      Map<String, List<Long>> series) {}

  @Test
  void readsTheMemberWhoseNameJavaReserves() throws IOException {
    assertThat(JsonObject.parse("{\"new\":true}").as(SearchApi.MessagePattern.class).isNew())
        .isTrue();
  }

  @Test
  void readsWhatItWritesAndLeavesOutNulls() throws IOException {
    Whole whole =
        new Whole(
            Long.MAX_VALUE,
            0.5,
            true,
            DayOfWeek.MONDAY,
            List.of(new Part("é\"", null), new Part("b", 2)),
            Map.of("s", List.of(1L, 2L)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    MasterClient.Upload.json(whole).writeTo(out);

    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            {"count":9223372036854775807,"share":0.5,"ok":true,"day":"MONDAY",\
            "parts":[{"name":"é\\""},{"name":"b","size":2}],"series":{"s":[1,2]}}""");
    assertThat(JsonObject.parse(out.toString(UTF_8)).as(Whole.class)).isEqualTo(whole);
  }

  @Test
  void aMasterOfAnotherVersionMayAddAndOmitMembers() throws IOException {
    assertThat(JsonObject.parse("{\"later\":{\"a\":[1]},\"parts\":null}").as(Whole.class))
        .isEqualTo(new Whole(0, 0, false, null, List.of(), Map.of()));
  }

  @ParameterizedTest
  @CsvSource({"count, '\"many\"'", "parts, 1", "day, '\"SOMEDAY\"'", "series, []"})
  void aMemberOfTheWrongTypeIsNamed(String name, String value) throws IOException {
    JsonObject json = JsonObject.parse("{\"%s\":%s}".formatted(name, value));

    assertThatThrownBy(() -> json.as(Whole.class))
        .isInstanceOf(LogloomException.class)
        .hasMessageContaining("unexpected '" + name + "'");
  }
}
