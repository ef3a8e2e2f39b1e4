/** The only code that touches ASM, which the appender's jar keeps private. */
package io.logloom.weave;
