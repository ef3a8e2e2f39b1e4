/** The commands that say why a YARN application failed, and what changed: why and diff. */
package io.logloom.cli.why;
