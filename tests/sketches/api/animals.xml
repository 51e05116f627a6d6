<?xml version="1.0"?>
<farm size="2.5">
  <!-- Only the birds have names. -->
  <bird id="1" kind='hen'>Ada &amp; &#66;ea</bird>
  <bird id="2"><![CDATA[<Cy>]]></bird>
  <shed><bird id="3"/></shed>
</farm>
