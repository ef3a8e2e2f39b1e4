package io.logloom.core.column;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextDictionaryTest {
  /** Or a secret's name could pass for the harmless one that had its id before. */
  @Test
  void answersAreForgottenWithTheirTexts() {
    TextDictionary names = new TextDictionary();
    TextDictionary.Test isSecret = (texts, id) -> texts.get(id).equals("password");
    int id = names.idOf("user");
    assertThat(names.once(isSecret).test(id)).isFalse();

    names.clear();

    assertThat(names.idOf("password")).isEqualTo(id);
    assertThat(names.once(isSecret).test(id)).isTrue();
  }
}
