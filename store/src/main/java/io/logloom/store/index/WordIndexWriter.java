package io.logloom.store.index;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.Part;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.SpacedWords;
import io.logloom.core.word.WordHashes;
import io.logloom.core.word.Words;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a file's {@link FileWords}, a page at a time. A text is split in two: its words with
 * digits, which are hashed, and its template, whose words go to the vocabulary. Templates repeat,
 * so only the first of each on a page is split into words. For one thread.
 */
public final class WordIndexWriter {
  /** The two sections of the file. */
  public record Sections(byte[] blocks, int blockBytes, byte[] directory) {}

  /** The index of a file from which pages are copied. */
  public final class Source {
    private final FileWords words;
    private final HashIndexWriter.Encoded encoded;
    private final int[] newPages;

    private Source(FileWords words) throws IOException {
      this.words = words;
      this.encoded = words.readHashes();
      this.newPages = new int[encoded.index().pages()];
      Arrays.fill(newPages, -1);
    }

    /** Makes these of its pages the next ones. */
    public void copy(int first, int count) {
      for (int i = 0; i < count; i++) {
        newPages[first + i] = ++page;
      }
    }
  }

  private final HashIndexWriter hashes = new HashIndexWriter();
  private final Map<Part, VocabularyWriter> vocabularies = new EnumMap<>(Part.class);
  private final Map<Part, TextDictionary> templatesOnPage = new EnumMap<>(Part.class);
  private final Map<Part, TextDictionary> linesOnPage = new EnumMap<>(Part.class);
  private final List<Source> sources = new ArrayList<>();
  private final NumberMasker masker = new NumberMasker();
  private final ByteSink spaced = new ByteSink();
  private int page = -1;

  public void beginPage() {
    hashes.beginPage(++page);
    templatesOnPage.values().forEach(TextDictionary::clear);
    linesOnPage.values().forEach(TextDictionary::clear);
  }

  /** Adds the words of a text to the page. It goes by lines, since those of stack traces repeat. */
  public void add(Part part, TextColumn texts, int index) {
    byte[] text = texts.array();
    int end = texts.start(index) + texts.length(index);
    for (int start = texts.start(index); start < end; ) {
      int length = Bytes.indexOf(text, (byte) '\n', start, end) - start;
      if (isNew(linesOnPage, part, text, start, length)) {
        addText(part, text, start, length);
      }
      start += length + 1;
    }
  }

  public Source sourceOf(FileWords words) throws IOException {
    Source source = new Source(words);
    sources.add(source);
    return source;
  }

  public Sections finish() throws IOException {
    for (Source source : sources) {
      hashes.copy(source.encoded, source.newPages);
      WordIndex.PARTS.forEach(part -> copyVocabulary(part, source));
    }
    HashIndexWriter.Encoded encoded = hashes.finish(page + 1);
    byte[] directory =
        Varints.encode(
            out -> {
              encoded.index().write(out);
              for (Part part : WordIndex.PARTS) {
                vocabulary(part).write(out);
              }
            });
    return new Sections(encoded.blocks(), encoded.length(), directory);
  }

  /** The same for a text that is unlikely to repeat. */
  public void addText(Part part, byte[] text, int start, int length) {
    ByteSink template;
    if (Words.isPlain(text, start, length)) {
      template = addNumbers(text, start, length);
    } else {
      spaced.resize(0);
      SpacedWords.write(new String(text, start, length, StandardCharsets.UTF_8), spaced);
      template = addNumbers(spaced.array(), 0, spaced.size());
    }
    if (isNew(templatesOnPage, part, template.array(), 0, template.size())) {
      addTemplate(part, template);
    }
  }

  /**
   * The first half of {@link #addText}, for a plain text. The template is valid until the next
   * call.
   */
  ByteSink addNumbers(byte[] text, int offset, int length) {
    ByteSink template = masker.mask(text, offset, length);
    IntColumn bounds = masker.wordsWithDigits();
    for (int i = 0; i < bounds.size(); i += 2) {
      hashes.add(WordHashes.of(text, bounds.get(i), bounds.get(i + 1)));
    }
    return template;
  }

  /** The second half, which turns the template to lower case. */
  void addTemplate(Part part, ByteSink template) {
    VocabularyWriter vocabulary = vocabulary(part);
    byte[] text = template.array();
    for (int at = 0; at < template.size(); at++) {
      int start = at;
      boolean isMasked = false;
      for (; at < template.size() && NumberMasker.isInWord(text[at]); at++) {
        isMasked |= text[at] == NumberMasker.MASK;
        text[at] |= (byte) (~text[at] >> 2 & 0x20);
      }
      // The word that a masked one stands for has been hashed already.
      if (at - start > (isMasked ? 1 : 0)
          && !vocabulary.add(text, start, at - start, page)
          && !isMasked) {
        hashes.add(WordHashes.of(text, start, at));
      }
    }
  }

  private static boolean isNew(
      Map<Part, TextDictionary> seen, Part part, byte[] text, int start, int length) {
    TextDictionary texts = seen.computeIfAbsent(part, first -> new TextDictionary());
    int known = texts.texts().size();
    return texts.idOf(text, start, length) == known;
  }

  /** A word that only the pages which were left behind have is left behind too. */
  private void copyVocabulary(Part part, Source source) {
    Vocabulary from = source.words.vocabulary(part);
    TextColumn words = from.words();
    for (int index = 0; index < words.size(); index++) {
      BitSet old = from.pagesAt(index);
      BitSet copied = new BitSet();
      for (int each = old.nextSetBit(0); each >= 0; each = old.nextSetBit(each + 1)) {
        if (source.newPages[each] >= 0) {
          copied.set(source.newPages[each]);
        }
      }
      int start = words.start(index);
      int length = words.length(index);
      if (!copied.isEmpty()
          && !vocabulary(part).addAll(words.array(), start, length, copied)
          && length > 0) {
        hashes.addAll(WordHashes.of(words.array(), start, start + length), copied);
      }
    }
  }

  private VocabularyWriter vocabulary(Part part) {
    return vocabularies.computeIfAbsent(part, first -> new VocabularyWriter());
  }
}
