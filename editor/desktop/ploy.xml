<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ploy+json">
    <comment>Ploy behaviour file</comment>
    <sub-class-of type="application/json"/>
    <icon name="ploy-editor"/>
    <glob pattern="*.ploy.json"/>
  </mime-type>
</mime-info>
