<script setup>
import { total } from "./total.js";

const { name } = defineProps(["name"]);
function buy() {
  console.log("buying", name);
  total(undefined);
}
</script>

<template>
  <section>
    <p class="price">{{ name }} costs 3</p>
    <button type="button" @click="buy">Buy</button>
  </section>
</template>

<style scoped>
.price {
  margin: 0;
  color: #123456;
}
</style>
