/** The commands that look after the store: flushing, verifying, retention and decorators. */
package io.logloom.cli.store;
