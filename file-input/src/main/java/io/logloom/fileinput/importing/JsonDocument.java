package io.logloom.fileinput.importing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.logloom.fileinput.FileSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.io.input.BOMInputStream;

/** JSON objects in an array, or spread over several lines each. They are sent as JSON lines. */
final class JsonDocument {
  /** Matches the start of a document, after any byte order mark and blanks. */
  static final String START = "(\\[\\s*\\{|\\{[ \\t]*[\\r\\n])";

  private JsonDocument() {}

  /** A file that starts like JSON but is not valid is sent as text. */
  static void read(ImportInput input, InputStream content, ImportOutput destination)
      throws IOException {
    FileSettings settings = destination.settings();
    try (TemporaryFile text = new TemporaryFile();
        TemporaryFile lines = new TemporaryFile()) {
      content.transferTo(text.output());
      InputStream unmarked = BOMInputStream.builder().setInputStream(text.open()).get();
      // This decoder rejects invalid bytes. Reading as text then replaces and reports them.
      Reader json = new InputStreamReader(unmarked, settings.encoding().newDecoder());
      try (JsonParser parser = new JsonFactory().createParser(json)) {
        copyAsLines(parser, lines.output());
      } catch (JsonProcessingException | CharacterCodingException e) {
        String where =
            e instanceof JsonProcessingException invalid && invalid.getLocation() != null
                ? " in line " + invalid.getLocation().getLineNr()
                : "";
        destination.warn("it begins as JSON but is not valid" + where + ", so it went in as text");
        destination.sendConverted(input, text, settings);
        return;
      }
      destination.sendConverted(input, lines, settings.inUtf8());
    }
  }

  private static void copyAsLines(JsonParser parser, OutputStream out) throws IOException {
    JsonFactory json = new JsonFactory();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (JsonToken token; (token = parser.nextToken()) != null; ) {
      if (token == JsonToken.START_OBJECT) {
        try (JsonGenerator generator = json.createGenerator(line)) {
          copyObject(parser, generator);
        }
        line.write('\n');
        line.writeTo(out);
        line.reset();
      } else if (token.isScalarValue()) {
        throw new JsonParseException(parser, "An event must be an object");
      }
    }
  }

  /** Copies numbers exactly as they are written. */
  private static void copyObject(JsonParser parser, JsonGenerator generator) throws IOException {
    do {
      if (parser.currentToken().isNumeric()) {
        generator.writeNumber(parser.getText());
      } else {
        generator.copyCurrentEvent(parser);
      }
    } while (!generator.getOutputContext().inRoot() && parser.nextToken() != null);
  }
}
