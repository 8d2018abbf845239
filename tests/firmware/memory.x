/* QEMU's mps2-an386. It has 4M of flash. Only `no_panic` needs more, and that is never run. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 16M
  RAM : ORIGIN = 0x20000000, LENGTH = 4M
}
