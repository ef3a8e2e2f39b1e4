/**
 * The commands that get logs into Logloom. {@code import} and {@code agent} send files with the
 * module file-input; {@code jvm-options} and {@code job-token} set up jobs to send their own logs.
 */
package io.logloom.cli.sending;
