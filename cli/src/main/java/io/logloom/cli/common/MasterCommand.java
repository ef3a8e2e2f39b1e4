package io.logloom.cli.common;

import picocli.CommandLine.Mixin;

/**
 * A command that talks to the master. One whose help is not sorted mixes the options in itself,
 * since inherited ones would come first.
 */
public abstract class MasterCommand {
  @Mixin protected final MasterOptions master = new MasterOptions();
}
