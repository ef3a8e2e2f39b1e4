/** The command that says why a YARN application failed. */
package io.logloom.cli.why;
