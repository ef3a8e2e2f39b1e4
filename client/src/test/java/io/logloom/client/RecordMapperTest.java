package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.client.api.Nullable;
import io.logloom.client.api.SearchApi;
import io.logloom.client.api.Since;
import io.logloom.client.api.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public final class RecordMapperTest {
  public record Part(String name, @Nullable Integer size) {}

  public record Whole(
      @Since("9") long count,
      @Since("9") double share,
      @Since("9") boolean ok,
      @Nullable DayOfWeek day,
      List<Part> parts,
      Map<String, List<Long>> series) {}

  @Test
  void readsTheMemberWhoseNameJavaReserves() throws IOException {
    String pattern =
        """
        {"pattern":"p","count":1,"level":"INFO","new":true,"first":"","last":"","query":"",\
        "example":{"id":"1","stream":"a/b/c","message":"m"}}""";

    assertThat(JsonObject.parse(pattern).as(SearchApi.MessagePattern.class).isNew()).isTrue();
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
  @CsvSource({
    "io.logloom.client.api.AccessApi$Identity, name",
    "io.logloom.client.api.Explanation, application",
    "io.logloom.client.api.SearchApi$EventCount, count",
    "io.logloom.client.api.Status, status",
    "io.logloom.client.api.StoreApi$Removal, done"
  })
  void aMissingMemberThatIsNotOptionalIsNamed(Class<? extends Record> type, String name) {
    assertThatThrownBy(() -> JsonObject.parse("{}").as(type))
        .isInstanceOf(LogloomException.class)
        .hasMessage("The master's answer has no '" + name + "'; is it of another version?");
  }

  @Test
  void readsTheAnswersOfTheFirstRelease() throws IOException {
    String status =
        """
        {"status":"OK","requested":1,"gaps":[{"partition":3,"from":"a","until":"b","reason":"c"}]}""";

    assertThat(JsonObject.parse(status).as(Status.class).openGaps())
        .extracting(Status.Gap::partition)
        .containsExactly(3);
    assertThat(JsonObject.parse("{\"reading\":\"r\"}").as(SearchApi.QueryExplanation.class))
        .returns("r", SearchApi.QueryExplanation::reading);
  }

  /** With JSpecify's annotation, a client would refuse every answer that leaves the member out. */
  @Test
  void theSharedRecordsUseTheirOwnNullable() throws IOException {
    Path api =
        Path.of(
            System.getProperty("logloom.source.root"),
            "client/src/main/java/io/logloom/client/api");
    try (Stream<Path> files = Files.list(api)) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain("org.jspecify"));
    }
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
