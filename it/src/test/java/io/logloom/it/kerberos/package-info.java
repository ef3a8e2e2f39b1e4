/** The packaged product on a cluster in which every server wants Kerberos. */
package io.logloom.it.kerberos;
