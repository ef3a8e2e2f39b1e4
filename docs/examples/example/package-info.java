/** An example of an appender for a custom pipeline. */
package example;
