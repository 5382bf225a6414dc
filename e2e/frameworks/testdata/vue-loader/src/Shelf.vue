<script setup>
import Card from "./Card.vue";
import SaleCard from "./sale/src/Card.vue";
</script>
<template>
  <main>
    <h1>Shop</h1>
    <Card name="Tea" />
    <SaleCard />
  </main>
</template>
