/** The commands for running programs, and for their log levels. */
package io.logloom.cli.programs;
