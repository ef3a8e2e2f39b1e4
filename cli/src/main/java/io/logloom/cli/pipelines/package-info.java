/** The command for custom pipelines. */
package io.logloom.cli.pipelines;
