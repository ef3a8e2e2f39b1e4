package io.logloom.fileinput.importing;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.parsers.cdap.CdapContext;
import io.logloom.parsers.cdap.CdapEvent;
import io.logloom.parsers.cdap.CdapReader;
import io.logloom.record.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/** Reads an Avro file of CDAP's logs. Each run and container in it becomes a source. */
final class CdapFile {
  private static final int MAX_CONTEXTS = 10_000;

  private CdapFile() {}

  static void read(ImportInput input, InputStream content, ImportOutput destination)
      throws IOException {
    AvroLimits.set();
    CdapReader reader = new CdapReader();
    Map<CdapContext, ImportOutput.Sending> outputs = new HashMap<>();
    Function<CdapContext, ImportOutput.Sending> open =
        context -> {
          Source source = destination.names().overriding(context.source(), input.path());
          return destination.openByName(source.withId(context.toString().hashCode()));
        };
    try (DataFileStream<?> file = new DataFileStream<>(content, new GenericDatumReader<>())) {
      if (!file.getSchema().getName().equals("LoggingEvent")) {
        throw new IOException(
            "it holds Avro records of " + file.getSchema().getFullName() + ", not CDAP's logs");
      }
      while (file.hasNext()) {
        long count = file.getBlockCount();
        ByteBuffer block = file.nextBlock();
        for (long i = 0; i < count; i++) {
          int from = block.arrayOffset() + block.position();
          CdapEvent event = reader.read(block);
          int to = block.arrayOffset() + block.position();
          FileOutput output = outputs.computeIfAbsent(event.context(), open).output();
          if (outputs.size() > MAX_CONTEXTS) {
            throw new IOException("it has events of over " + MAX_CONTEXTS + " runs and containers");
          }
          long number = output.number(true, block.array(), from, to);
          event.encode(output.encoder(), number);
          output.ended(number);
        }
      }
    } catch (RuntimeException e) {
      throw ReaderFailures.of("an Avro file", e);
    } finally {
      outputs.values().forEach(ImportOutput.Sending::finish);
    }
  }
}
