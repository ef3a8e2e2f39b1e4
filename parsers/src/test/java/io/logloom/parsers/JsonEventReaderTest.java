package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonEventReaderTest {
  private static final String PULSE =
      """
      {"properties":{"hostname":"w1","level":"warning","user":"ann"},"category":"a.B","level":"info",
       "timestamp":"2027-01-31T12:00:00.25Z","message":"hi","threadName":"main","throwable":"boom\\n",
       "application":"shop","ndc":null,"http":{"status":500,"path":["a",1.50,{"b":true}]}}""";

  private final JsonEventReader reader = new JsonEventReader(UTC);

  @Test
  void takesThePartsOfAnEventAndKeepsTheRestAsFields() {
    DecodedEvent event = one(PULSE);

    assertThat(List.of(event.level(), event.logger(), event.message()))
        .containsExactly(Level.WARN, "a.B", "hi");
    assertThat(event.attributes())
        .isEqualTo(
            Map.of(
                Attributes.THREAD,
                "main",
                Attributes.THROWABLE,
                "boom",
                "user",
                "ann",
                "http.status",
                "500",
                "http.path",
                "[\"a\",1.50,{\"b\":true}]"));
    assertThat(event.resource())
        .containsEntry(Attributes.HOST, "w1")
        .containsEntry(Attributes.NAMESPACE, "n")
        .containsEntry(Attributes.APPLICATION, "shop")
        .containsEntry(Attributes.PROGRAM, "shop")
        .doesNotContainKey(Attributes.SOURCE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"2027-01-31T12:00:00.250Z\"",
        "\"2027-01-31 12:00:00,25\"",
        "\"2027/01/31 13:00:00.25 +0100\"",
        "\"2027-01-31T07:00:00.25-05:00\"",
        "\"2027-01-31 12:00:00.25 UTC\"",
        "1801396800.25",
        "1.80139680025E9",
        "1801396800250",
        "\"1801396800250000\"",
        "1801396800250000000"
      })
  void theUsualSpellingsOfATimeAreTheSameTime(String time) {
    assertThat(Instant.EPOCH.plusNanos(one("{\"@timestamp\":" + time + "}").epochNanos()))
        .isEqualTo("2027-01-31T12:00:00.250Z");
  }

  @Test
  void whatCannotBeReadOrIsSaidTwiceIsKept() {
    DecodedEvent event =
        one(
            "{\"time\":12,\"level\":\"loud\",\"msg\":\"b\",\"message\":\"a\",\"fields\":{\"host\":\"x\"}}");

    assertThat(List.of(event.epochNanos(), event.level(), event.message()))
        .containsExactly(7L, Level.INFO, "a");
    assertThat(event.attributes())
        .isEqualTo(
            Map.of(
                Attributes.CLAIMED_TIME,
                "12",
                "time",
                "12",
                "level",
                "loud",
                "msg",
                "b",
                "host",
                "x"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0", "1970-01-01T00:00:00Z", "1969-12-31T23:59:59Z", "9999-12-31T00:00:00Z"})
  void aTimeThatIsReplacedIsFlagged(String time) {
    DecodedEvent event = one("{\"timestamp\":\"" + time + "\"}");

    assertThat(event.epochNanos()).isEqualTo(7);
    assertThat(event.attributes()).containsEntry(Attributes.CLAIMED_TIME, time);
  }

  @Test
  void linesAsPeopleSaveThemGiveTheSameEvents() {
    assertThat(all("\uFEFF{\"msg\":\"a\"}\r\n\r\n[{\"msg\":\"b\"}]".getBytes(UTF_8)))
        .isEqualTo(all("{\"msg\":\"a\"}\n{\"msg\":\"b\"}\n".getBytes(UTF_8)))
        .hasSize(2);
    assertThat(all("{\"msg\":\"caf\u00e9!\"}".getBytes(ISO_8859_1)).get(0).message())
        .isEqualTo("caf\uFFFD!");
  }

  @ParameterizedTest
  @ValueSource(strings = {"12345678", "1801396800.", "-1801396800", "9999999999999999999", "9e19"})
  void aNumberThatIsNoTimeStaysAField(String time) {
    assertThat(one("{\"ts\":\"" + time + "\"}").attributes()).containsEntry("ts", time);
  }

  @Test
  void aStringIsWhatJacksonAloneReads() {
    List<String> pieces =
        List.of("a", "1234567", "é", "😀", "\t", "\\n", "\\\"", "\\\\", "\\u0041", "\\u00e9");
    Random random = new Random(2);
    for (int i = 0; i < 2_000; i++) {
      String text =
          random
              .ints(i % 9, 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining("", "\"", "\""));
      byte[] json = text.getBytes(UTF_8);
      String message = one("{\"msg\":" + text + ",\"a\":\"\\tb\"}").message();
      JsonEventReader.read(
          json, 0, json.length, parser -> assertThat(message).isEqualTo(parser.nextTextValue()));
    }
  }

  @Test
  void anObjectIsReadAlikeWhateverObjectsCameBefore() {
    List<String> pieces =
        List.of(
            "\"msg\":\"a\"",
            "\"msg\": \"b\\n\"",
            "\"m\\u0073g\":\"é\"",
            "\"msg\":7",
            "\"host\":\"h\"",
            "\"host\":\"\"",
            "\"level\":\"warn\"",
            "\"level\":null",
            "\"x\":\"1\"",
            "\"x\":{\"msg\":\"2\"}",
            "\"properties\":{\"msg\":\"p\"}",
            "\"mdc\":\"text\"",
            "",
            "\"msg\":\"");
    Random random = new Random(4);
    int events = 0;
    for (int i = 0; i < 5_000; i++) {
      String comma = random.nextInt(20) == 0 ? " " : ",";
      byte[] json =
          random
              .ints(random.nextInt(5), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining(comma, "{", "}"))
              .getBytes(UTF_8);
      JsonEvent known = reader.line(json, 0, json.length);
      JsonEvent fresh = new JsonEventReader(UTC).line(json, 0, json.length);

      assertThat(known == null ? null : decoded(known))
          .as(new String(json, UTF_8))
          .isEqualTo(fresh == null ? null : decoded(fresh));
      events += known == null ? 0 : 1;
    }
    assertThat(events).isBetween(2_500, 4_500);
  }

  @Test
  void anEventKeepsNothingOfTheOneBefore() {
    String flagged = "{\"ts\":\"soon\",\"mdc\":{\"a\":1}}";
    String plain = "{\"level\":\"error\"}";
    assertThat(all((PULSE + flagged + plain).getBytes(UTF_8)).get(2))
        .isEqualTo(one(plain))
        .returns(Level.ERROR, DecodedEvent::level);
  }

  @Test
  void aNameThatOnlyTheParserOfCharactersTakesRepeatsNoEvent() {
    String json = "{\"msg\":\"a\"}[{\"msg\":\"b\",\"\\ud83d\":1},{\"msg\":\"c\"}]";
    assertThat(all(json.getBytes(UTF_8))).map(DecodedEvent::message).containsExactly("a", "b", "c");
    assertThat(reader.line("{\"\\ud83d\":1}".getBytes(UTF_8), 0, 12)).isNotNull();
  }

  @Test
  void aRefusalCountsAndQuotesCharacters() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one("{\"msg\":\"ééé\",\"program\":\"a/b\"}"))
        .withMessageStartingWith("At line 1, column 30 ");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one("{“msg”:1}"))
        .withMessageContaining("'“'");
  }

  @Test
  void tooManyMembersAreFlaggedAndTheMessageSurvives() {
    String members =
        IntStream.range(0, 5_000).mapToObj(i -> "\"k" + i + "\":1,").collect(joining());
    DecodedEvent event = one("{" + members + "\"message\":\"last\"}");

    assertThat(event.message()).isEqualTo("last");
    assertThat(event.attributes())
        .hasSize(JsonEvent.MAX_FIELDS + 1)
        .containsKey(Attributes.ORIGINAL_BYTES);
  }

  @Test
  void aRefusalSaysWhereAndWhy() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one("{}\n42 "))
        .withMessageMatching("At line 2, .*must be an object");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one("{\"a\":".repeat(100_000)))
        .withMessageEndingWith("nesting depth (65) exceeds the maximum allowed (64)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one("{\"application\":\"a/b\"}"))
        .withMessageMatching("At line 1, .*got 'a/b'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "text", "{\"a\":1", "{} {}", "{} text", "[{}]", "42"})
  void aLineThatIsNotOneObjectIsNoEvent(String line) {
    assertThat(reader.line(line.getBytes(UTF_8), 0, line.length())).isNull();
  }

  @Test
  void damagedJsonIsAnEventOrARefusalThatSaysWhere() {
    Random random = new Random(3);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] json = Mutations.of(List.of(PULSE, "[{\"ts\":1801396800.25},{\"ts\":1.8e9}]"), random);
      try {
        List<DecodedEvent> events = all(json);
        assertThat(events).allMatch(event -> event.epochNanos() > 0);
        accepted += events.size();
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageStartingWith("At line ");
      }
    }
    assertThat(accepted).isGreaterThan(1_000);
  }

  private DecodedEvent one(String json) {
    return all(json.getBytes(UTF_8)).get(0);
  }

  private List<DecodedEvent> all(byte[] json) {
    List<DecodedEvent> events = new ArrayList<>();
    reader.all(json, 0, json.length, event -> events.add(decoded(event)));
    return events;
  }

  private static DecodedEvent decoded(JsonEvent event) {
    RecordEncoder encoder =
        new RecordEncoder(event.takeSource(Source.anonymous(StreamId.parse("n/a/p"))));
    event.begin(encoder, 0, 7).end();
    return DecodedEvent.allOf(encoder.finish()).get(0);
  }
}
