<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-terra-save">
    <comment>Terra world</comment>
    <icon name="terra"/>
    <glob pattern="*.terra"/>
  </mime-type>
</mime-info>
