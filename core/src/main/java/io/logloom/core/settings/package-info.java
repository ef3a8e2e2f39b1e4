/**
 * Every setting, declared once with its type, default and description, under CDAP's name where CDAP
 * has one. {@link io.logloom.core.settings.Settings} holds values that have all been checked.
 */
package io.logloom.core.settings;
