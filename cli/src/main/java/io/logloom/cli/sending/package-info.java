/** Commands that help other programs to send their logs. */
package io.logloom.cli.sending;
