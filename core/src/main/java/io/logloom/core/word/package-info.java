/**
 * Words, which searches match and filters hold. A word is a case-folded run of letters, digits and
 * combining marks, colour codes ignored; each character of a script without spaces is a word.
 */
package io.logloom.core.word;
