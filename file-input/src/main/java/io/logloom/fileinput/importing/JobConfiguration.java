package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.record.Level;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads a job's configuration in Hadoop's XML. Each property is an event, {@code name=value}. */
final class JobConfiguration {
  private static final long MAX_BYTES = 64 << 20;

  private JobConfiguration() {}

  static void read(ImportInput input, InputStream content, Charset encoding, FileOutput output)
      throws IOException {
    // Hadoop's own reader would expand variables, and fetch whatever the file includes.
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    BoundedInputStream bounded =
        BoundedInputStream.builder().setInputStream(content).setMaxCount(MAX_BYTES).get();
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(fromFirstTag(bounded, encoding));
      Map<String, String> property = new HashMap<>();
      while (xml.hasNext()) {
        xml.next();
        if (xml.isStartElement() && xml.getLocalName().matches("name|value|source")) {
          property.put(xml.getLocalName(), xml.getElementText().strip());
        } else if (xml.isEndElement() && xml.getLocalName().equals("property")) {
          send(property, input, output);
          property.clear();
        }
      }
    } catch (XMLStreamException e) {
      String reason = String.valueOf(e.getMessage()).replace('\n', ' ');
      throw new IOException(
          "it is a configuration, but "
              + (bounded.getCount() >= MAX_BYTES ? "over 64 MiB" : "not valid XML: " + reason),
          e);
    }
  }

  /** XML allows no blank line before its declaration. */
  private static PushbackReader fromFirstTag(InputStream content, Charset encoding)
      throws IOException {
    PushbackReader text = new PushbackReader(new InputStreamReader(content, encoding));
    int next = text.read();
    while (next >= 0 && next != '<') {
      next = text.read();
    }
    text.unread('<');
    return text;
  }

  private static void send(Map<String, String> property, ImportInput input, FileOutput output) {
    String name = property.getOrDefault("name", "");
    byte[] message = (name + "=" + property.getOrDefault("value", "")).getBytes(UTF_8);
    long number = output.number(false, message, 0, message.length);
    long time = TimeUnit.MILLISECONDS.toNanos(input.modified().toEpochMilli());
    output
        .encoder()
        .begin(number, time, Level.INFO, "configuration")
        .message(message, 0, message.length)
        .field("property", name)
        .field("origin", property.getOrDefault("source", ""))
        .end();
    output.ended(number);
  }
}
