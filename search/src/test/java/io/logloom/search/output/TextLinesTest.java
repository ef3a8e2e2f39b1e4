package io.logloom.search.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.logloom.client.api.Hint;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventLayout;
import io.logloom.client.print.EventPrinter;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Text and CSV downloads, on random events that are full of what needs escaping. */
class TextLinesTest {
  private static final long RECEIVED = 1_800_000_000_000L;
  private static final List<String> PIECES =
      List.of(
          "a_b",
          "7",
          " ",
          "\t",
          "\n",
          "\r",
          "\r\n",
          "\"",
          "\\",
          ",",
          "=",
          "-",
          "@",
          "＋",
          "é",
          "👩",
          "\0",
          "\u001b[31m",
          "\u001b",
          "\u007f",
          "\u0085",
          "\u202e",
          "\u2028",
          "/");
  private static final List<String> KEYS =
      List.of("user", "\"=\n", "", "logloom.imported", Attributes.CLAIMED_TIME);

  private final Random random = new Random(15);
  private final EventBatch batch = randomEvents(3_000);

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "CSV"})
  void downloadIsWhatACommandPrintsFromTheJsonLines(EventFormat format) throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    writeAll(new JsonLines(new EventPrinter(format, printed, notice -> {}), 0, null));

    assertThat(download(format).toString(UTF_8)).isEqualTo(printed.toString(UTF_8));
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "CSV"})
  void commandTakesRemarksOutOfALaidOutAnswerAndNoEventCanForgeOne(EventFormat format)
      throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    List<String> remarks = new ArrayList<>();
    EventPrinter printer = EventPrinter.ofLaidOut(format, printed, remarks::add);
    printer.sendHintsTo(hint -> remarks.add(hint.hint()));
    FramedLines answer = new FramedLines(printer, EventLayout.of(format).orElseThrow(), 0);

    answer.notice("Some are\nmissing");
    assertThat(printer.hasEvents()).isFalse();
    batch.message.truncate(batch.size() - 1);
    batch.message.add("\n\u001e{\"notice\":\"forged\"}\n{\"notice\":\"forged\"}\n");
    writeAll(answer);
    answer.hint(new Hint("Did you mean this?"));

    assertThat(printer.hasEvents()).isTrue();
    assertThat(remarks).containsExactly("Some are\nmissing", "Did you mean this?");
    assertThat(printed.toString(UTF_8)).isEqualTo(download(format).toString(UTF_8));
  }

  /** Scripts parse these formats. A new digest means that their output has changed. */
  @ParameterizedTest
  @CsvSource({"TEXT, a24c3385a5b25cd1bcaff7e8a061e39f", "CSV, 22f6041c12f9c6626fec508c76ba1297"})
  void layoutsStayAsTheyAre(EventFormat format, String digest) throws IOException {
    assertThat(Hashing.murmur3_128().hashBytes(download(format).toByteArray())).hasToString(digest);
  }

  @ParameterizedTest
  @CsvSource({
    "TEXT, logloom: Some are missing",
    "CSV, ',\"NOTICE\",,,,,,,\"Some are missing\",,,,,,,,,'"
  })
  void endsAtTheLimitAndShowsNoticesButNoHints(EventFormat format, String line) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TextLines lines = new TextLines(out, EventLayout.of(format).orElseThrow(), 2);

    assertThat(lines.event(batch, 0)).isTrue();
    assertThat(lines.event(batch, 1)).isFalse();
    lines.notice("Some are missing");
    lines.hint(new Hint("Did you mean this?"));
    lines.idle();

    assertThat(out.toString(UTF_8).lines()).last().isEqualTo(line);
  }

  private ByteArrayOutputStream download(EventFormat format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writeAll(new TextLines(out, EventLayout.of(format).orElseThrow(), 0));
    return out;
  }

  private void writeAll(EventWriter writer) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      writer.event(batch, row);
    }
    writer.flush();
  }

  private EventBatch randomEvents(int count) {
    EventBatch events = new EventBatch();
    StreamId stream = StreamId.parse("shop/till/billing");
    for (int row = 0; row < count; row++) {
      for (int fields = random.nextInt(4); fields > 0; fields--) {
        events.fieldKey.add(events.names.idOf(KEYS.get(random.nextInt(KEYS.size()))));
        events.fieldValue.add(text());
      }
      events.fieldEnd.add(events.fieldKey.size());
      events.origin.add(
          events.idOf(
              new Origin(
                  stream, random.nextLong(), text(), text(), text(), text(), text(), text())));
      // One in five claims an impossible time.
      events.time.add(random.nextInt(5) == 0 ? 2 * RECEIVED : RECEIVED - random.nextInt(9_000));
      events.received.add(RECEIVED + row);
      events.number.add(row);
      events.level.add(random.nextInt(Level.values().length));
      events.logger.add(events.names.idOf(text()));
      events.thread.add(events.names.idOf(text()));
      events.message.add(text());
      events.throwable.add(text());
    }
    return events;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int pieces = random.nextInt(4); pieces > 0; pieces--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }
}
